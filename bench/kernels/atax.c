// y = A' (A x), by way of t = A x.
void kernel(int m, int n, double A[restrict m][n], double x[restrict n],
            double y[restrict n], double t[restrict m]) {
  for (int j = 0; j < n; j++)
    y[j] = 0.0;
  for (int i = 0; i < m; i++) {
    t[i] = 0.0;
    for (int j = 0; j < n; j++)
      t[i] += A[i][j] * x[j];
    for (int j = 0; j < n; j++)
      y[j] += A[i][j] * t[i];
  }
}
