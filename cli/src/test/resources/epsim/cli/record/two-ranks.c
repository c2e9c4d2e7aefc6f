/* Two ranks exchange short and long messages, probe, cancel a receive and reduce. */
#include <mpi.h>
#include <stdio.h>

static char bytes[256 << 10];

int main(int argc, char **argv)
{
	int rank, other, sum;
	MPI_Request request;

	MPI_Init(&argc, &argv);
	MPI_Comm_rank(MPI_COMM_WORLD, &rank);
	other = 1 - rank;
	for (int i = 0; i < 20; i++)
		MPI_Sendrecv(bytes, 8, MPI_CHAR, other, 1, bytes + 8, 8, MPI_CHAR, other, 1, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
	if (rank == 0) {
		MPI_Send(bytes, sizeof bytes, MPI_CHAR, other, 2, MPI_COMM_WORLD);
	} else {
		MPI_Probe(other, 2, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
		MPI_Recv(bytes, sizeof bytes, MPI_CHAR, other, 2, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
	}
	MPI_Irecv(bytes, 8, MPI_CHAR, other, 3, MPI_COMM_WORLD, &request);
	MPI_Cancel(&request);
	MPI_Wait(&request, MPI_STATUS_IGNORE);
	MPI_Allreduce(&rank, &sum, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
	printf("rank %d has the sum %d\n", rank, sum);
	return MPI_Finalize();
}
