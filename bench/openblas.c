// kernels/gemm.c as one call to OpenBLAS. The declarations are here so that
// only the benchmark needs that library installed.

enum { RowMajor = 101, NoTranspose = 111 };

// NOLINTBEGIN(readability-identifier-naming,misc-use-internal-linkage)
void openblas_set_num_threads(int count);
void cblas_dgemm(int order, int transposeA, int transposeB, int m, int n, int k,
                 double alpha, const double *a, int strideA, const double *b,
                 int strideB, double beta, double *c, int strideC);

void kernel(int ni, int nj, int nk, double alpha, double beta, double *c,
            const double *a, const double *b) {
  openblas_set_num_threads(1);
  cblas_dgemm(RowMajor, NoTranspose, NoTranspose, ni, nj, nk, alpha, a, nk, b,
              nj, beta, c, nj);
}
// NOLINTEND(readability-identifier-naming,misc-use-internal-linkage)
