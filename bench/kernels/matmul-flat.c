// C += A B, with each matrix stored row after row in a vector.
void kernel(int ni, int nj, int nk, double C[restrict ni * nj],
            double A[restrict ni * nk], double B[restrict nk * nj]) {
  for (int i = 0; i < ni; i++)
    for (int j = 0; j < nj; j++)
      for (int k = 0; k < nk; k++)
        C[i * nj + j] += A[i * nk + k] * B[k * nj + j];
}
