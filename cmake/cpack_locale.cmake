# In the C locale, cpack cannot archive from a folder whose name is not ASCII.
set(ENV{LC_ALL} C.UTF-8)
