// C = A B, one dot product after another.
void kernel(int ni, int nj, int nk, float C[restrict ni][nj],
            float A[restrict ni][nk], float B[restrict nk][nj]) {
  for (int i = 0; i < ni; i++)
    for (int j = 0; j < nj; j++) {
      float sum = 0.0F;
      for (int k = 0; k < nk; k++)
        sum += A[i][k] * B[k][j];
      C[i][j] = sum;
    }
}
