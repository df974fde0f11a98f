#define MIN(a, b) ((a) < (b) ? (a) : (b))

// C[i][j] = the least A[i][k] + B[k][j]: a product in the tropical semiring.
void kernel(int ni, int nj, int nk, int C[restrict ni][nj],
            int A[restrict ni][nk], int B[restrict nk][nj]) {
  for (int i = 0; i < ni; i++)
    for (int j = 0; j < nj; j++) {
      int best = 2147483647;
      for (int k = 0; k < nk; k++)
        best = MIN(best, A[i][k] + B[k][j]);
      C[i][j] = best;
    }
}
