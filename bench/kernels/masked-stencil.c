// A four-point average, from A to B and back, that skips cells of kind 1.
void kernel(int steps, int n, float A[restrict n][n], float B[restrict n][n],
            int kind[restrict n][n]) {
  for (int t = 0; t < steps; t++) {
    for (int i = 1; i < n - 1; i++)
      for (int j = 1; j < n - 1; j++)
        if (kind[i][j] != 1)
          B[i][j] =
              0.25F * (A[i - 1][j] + A[i][j - 1] + A[i][j + 1] + A[i + 1][j]);
    for (int i = 1; i < n - 1; i++)
      for (int j = 1; j < n - 1; j++)
        if (kind[i][j] != 1)
          A[i][j] =
              0.25F * (B[i - 1][j] + B[i][j - 1] + B[i][j + 1] + B[i + 1][j]);
  }
}
