// D = (alpha A B) C + beta D, by way of T = alpha A B.
void kernel(int ni, int nj, int nk, int nl, double alpha, double beta,
            double T[restrict ni][nj], double A[restrict ni][nk],
            double B[restrict nk][nj], double C[restrict nj][nl],
            double D[restrict ni][nl]) {
  for (int i = 0; i < ni; i++)
    for (int j = 0; j < nj; j++) {
      T[i][j] = 0.0;
      for (int k = 0; k < nk; k++)
        T[i][j] += alpha * A[i][k] * B[k][j];
    }
  for (int i = 0; i < ni; i++)
    for (int j = 0; j < nl; j++) {
      D[i][j] *= beta;
      for (int k = 0; k < nj; k++)
        D[i][j] += T[i][k] * C[k][j];
    }
}
