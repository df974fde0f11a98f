// s = A' r and q = A p, the products in a step of biconjugate gradients.
void kernel(int n, int m, double A[restrict n][m], double s[restrict m],
            double q[restrict n], double p[restrict m], double r[restrict n]) {
  for (int j = 0; j < m; j++)
    s[j] = 0.0;
  for (int i = 0; i < n; i++) {
    q[i] = 0.0;
    for (int j = 0; j < m; j++) {
      s[j] += r[i] * A[i][j];
      q[i] += A[i][j] * p[j];
    }
  }
}
