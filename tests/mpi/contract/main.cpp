// Started on three ranks by program_test.cpp.
#include "contract/contract.hpp"
#include "mpi_pi/job.hpp"
#include "mpi_pi/kernels.hpp"
#include "onethread/isa.hpp"

namespace pilab {
namespace {

mpi_pi::Job* the_job = nullptr;

std::function<SumFunction()> on_ranks(const std::string& name, std::int64_t ranks,
                                      std::int64_t threads) {
  const auto crew = std::make_shared<mpi_pi::Crew>(
      mpi_pi::Crew{name, onethread::supported_isas().front(), ranks, threads});
  return [=]() -> SumFunction {
    return [=](const Nodes& nodes) {
      static const mpi_pi::Crew* at_work = nullptr;
      if (std::exchange(at_work, crew.get()) != crew.get()) the_job->start(*crew);
      return the_job->sum(nodes);
    };
  };
}

std::vector<Subject> mpi_subjects() {
  std::vector<Subject> subjects;
  for (const KernelInfo& kernel : mpi_pi::kernels().all()) {
    Subject subject{"mpi_pi", kernel, on_ranks(kernel.name, 3, 1)};
    if (kernel.name == "tuned") {
      subject.most_intervals = kLabIntervals;
      subject.other_shapes = {on_ranks("tuned", 1, 1), on_ranks("tuned", 2, 3)};
    }
    subjects.push_back(subject);
  }
  return subjects;
}

}  // namespace

PILAB_CONTRACT(mpi_subjects());

}  // namespace pilab

int main(int argc, char** argv) {
  const pilab::mpi_pi::World world;
  pilab::mpi_pi::Job job(world);
  if (!world.leads()) {
    job.serve();
    return 0;
  }
  pilab::the_job = &job;
  testing::InitGoogleTest(&argc, argv);
  return RUN_ALL_TESTS();
}
