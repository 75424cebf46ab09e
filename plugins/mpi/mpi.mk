# The MPI plug-in is built where MPICH's compiler wrapper is installed. `make MPICC=mpicc` takes
# another MPI that has `-show`, and `make MPICC=` leaves it out.
MPICC ?= mpicc.mpich
MPI_FLAGS := $(if $(MPICC),$(filter -I% -L% -l%,$(shell $(MPICC) -show 2>/dev/null)))
MPI_HEADERS = $(patsubst -I%,-isystem %,$(filter -I%,$(MPI_FLAGS)))
MPI_PLUGIN := $(if $(MPI_FLAGS),$(if $(shell echo | $(CC) $(MPI_HEADERS) -include mpi.h -fsyntax-only -x c - 2>&1),,$(BUILD)/pz-mpi.so))
MPI_SOURCE = plugins/mpi/links.c

all test-programs install deb: $(MPI_PLUGIN)

$(BUILD)/pz-mpi.so: $(MPI_SOURCE) runtime/parallel/links.h runtime/parallel/team.h | needs
	@mkdir -p $(@D)
	$(call STEP,cc $<) $(CC) -std=c11 -D_GNU_SOURCE -I. $(MPI_HEADERS) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) \
	  -fPIC -shared -o $@ $< $(filter -L% -l%,$(MPI_FLAGS))

.PHONY: lint-mpi
lint: lint-mpi
lint-mpi:
	$(call STEP,clang-format $(MPI_SOURCE)) clang-format --dry-run --Werror $(MPI_SOURCE)
	$(if $(MPI_PLUGIN),$(call STEP,clang-tidy $(MPI_SOURCE)) clang-tidy --quiet $(MPI_SOURCE) -- \
	  -std=c11 -D_GNU_SOURCE -I. $(MPI_HEADERS) $(WARNINGS))
