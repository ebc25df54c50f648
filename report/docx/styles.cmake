# The reference documents from which pandoc takes the page, the fonts and the paragraph styles:
# the XML of this folder, filled in for each style and zipped. Font sizes are in half-points,
# lengths in twentieths of a point (567 to the centimetre), and a line spacing of 240 is single.
# Every style has 165 mm of text, which templates/layout.lua counts on.
function(reference_docx style)
  set(keys LEFT RIGHT SIZE SMALL LINE INDENT AFTER CHAPTER_SIZE CHAPTER_ALIGN CHAPTER_INDENT
           CHAPTER_CAPS STANDARD UNNUMBERED_ALIGN CAPTION_INDENT NUMBER_IN NUMBER_ALIGN)
  cmake_parse_arguments(PARSE_ARGV 1 the "" "${keys}" "")
  string(REPLACE "header" "hdr" the_NUMBER_TAG "${the_NUMBER_IN}")
  string(REPLACE "footer" "ftr" the_NUMBER_TAG "${the_NUMBER_TAG}")
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/${style}")
  set(parts _rels/.rels word/_rels/document.xml.rels word/document.xml word/styles.xml
            word/${the_NUMBER_IN}1.xml)
  foreach(part IN LISTS parts)
    string(REPLACE "${the_NUMBER_IN}1" page_number source "${part}")
    configure_file("docx/${source}" "${folder}/${part}" @ONLY)
  endforeach()
  configure_file(docx/content_types.xml "${folder}/[Content_Types].xml" @ONLY)
  list(TRANSFORM parts PREPEND "${folder}/" OUTPUT_VARIABLE filled)
  file(MAKE_DIRECTORY "${templates}")
  add_custom_command(
    OUTPUT "${templates}/${style}.docx" DEPENDS ${filled} WORKING_DIRECTORY "${folder}" VERBATIM
    COMMAND "${CMAKE_COMMAND}" -E tar cf "${templates}/${style}.docx" --format=zip
            "[Content_Types].xml" ${parts})
endfunction()

# STANDARD 1 starts each chapter on a new page, and sets unnumbered headings in capitals.
reference_docx(plain LEFT 1417 RIGHT 1134 SIZE 24 SMALL 20 LINE 264 INDENT 0 AFTER 120
               CHAPTER_SIZE 32 CHAPTER_ALIGN left CHAPTER_INDENT 0 CHAPTER_CAPS 0
               STANDARD 0 UNNUMBERED_ALIGN left CAPTION_INDENT 0 NUMBER_IN footer NUMBER_ALIGN center)
reference_docx(dstu LEFT 1701 RIGHT 850 SIZE 28 SMALL 24 LINE 360 INDENT 709 AFTER 0
               CHAPTER_SIZE 28 CHAPTER_ALIGN center CHAPTER_INDENT 0 CHAPTER_CAPS 1
               STANDARD 1 UNNUMBERED_ALIGN center CAPTION_INDENT 709 NUMBER_IN header NUMBER_ALIGN right)
reference_docx(gost LEFT 1701 RIGHT 850 SIZE 28 SMALL 24 LINE 360 INDENT 709 AFTER 0
               CHAPTER_SIZE 28 CHAPTER_ALIGN left CHAPTER_INDENT 709 CHAPTER_CAPS 0
               STANDARD 1 UNNUMBERED_ALIGN center CAPTION_INDENT 0 NUMBER_IN footer NUMBER_ALIGN center)
