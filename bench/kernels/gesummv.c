// y = alpha A x + beta B x, by way of t = A x.
void kernel(int n, double alpha, double beta, double A[restrict n][n],
            double B[restrict n][n], double t[restrict n], double x[restrict n],
            double y[restrict n]) {
  for (int i = 0; i < n; i++) {
    t[i] = 0.0;
    y[i] = 0.0;
    for (int j = 0; j < n; j++) {
      t[i] += A[i][j] * x[j];
      y[i] += B[i][j] * x[j];
    }
    y[i] = alpha * t[i] + beta * y[i];
  }
}
