// C = A B', with the products of bytes summed in 32 bits.
void kernel(int ni, int nj, int nk, int C[restrict ni][nj],
            signed char A[restrict ni][nk], signed char B[restrict nj][nk]) {
  for (int i = 0; i < ni; i++)
    for (int j = 0; j < nj; j++) {
      int sum = 0;
      for (int k = 0; k < nk; k++)
        sum += A[i][k] * B[j][k];
      C[i][j] = sum;
    }
}
