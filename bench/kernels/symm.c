// C = alpha A B + beta C, where A is symmetric and given by its lower triangle.
void kernel(int m, int n, double alpha, double beta, double C[restrict m][n],
            double A[restrict m][m], double B[restrict m][n]) {
  for (int i = 0; i < m; i++)
    for (int j = 0; j < n; j++) {
      double sum = 0.0;
      for (int k = 0; k < i; k++) {
        C[k][j] += alpha * B[i][j] * A[i][k];
        sum += B[k][j] * A[i][k];
      }
      C[i][j] = beta * C[i][j] + alpha * B[i][j] * A[i][i] + alpha * sum;
    }
}
