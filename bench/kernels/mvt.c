// x += A u and y += A' v.
void kernel(int n, double x[restrict n], double y[restrict n],
            double u[restrict n], double v[restrict n],
            double A[restrict n][n]) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      x[i] += A[i][j] * u[j];
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      y[i] += A[j][i] * v[j];
}
