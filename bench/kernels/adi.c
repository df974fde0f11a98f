// Steps of the heat equation by alternating directions: tridiagonal systems
// down the columns, from U to V, and along the rows, back to U.
void kernel(int steps, int n, double rx, double ry, double U[restrict n][n],
            double V[restrict n][n], double P[restrict n][n],
            double Q[restrict n][n]) {
  double a = -rx / 2.0;
  double b = 1.0 + rx;
  double d = -ry / 2.0;
  double e = 1.0 + ry;
  for (int t = 0; t < steps; t++) {
    for (int i = 1; i < n - 1; i++) {
      V[0][i] = 1.0;
      P[i][0] = 0.0;
      Q[i][0] = V[0][i];
      for (int j = 1; j < n - 1; j++) {
        P[i][j] = -a / (a * P[i][j - 1] + b);
        Q[i][j] = (-d * U[j][i - 1] + (1.0 + 2.0 * d) * U[j][i] -
                   d * U[j][i + 1] - a * Q[i][j - 1]) /
                  (a * P[i][j - 1] + b);
      }
      V[n - 1][i] = 1.0;
      for (int j = n - 2; j >= 1; j--)
        V[j][i] = P[i][j] * V[j + 1][i] + Q[i][j];
    }
    for (int i = 1; i < n - 1; i++) {
      U[i][0] = 1.0;
      P[i][0] = 0.0;
      Q[i][0] = U[i][0];
      for (int j = 1; j < n - 1; j++) {
        P[i][j] = -d / (d * P[i][j - 1] + e);
        Q[i][j] = (-a * V[i - 1][j] + (1.0 + 2.0 * a) * V[i][j] -
                   a * V[i + 1][j] - d * Q[i][j - 1]) /
                  (d * P[i][j - 1] + e);
      }
      U[i][n - 1] = 1.0;
      for (int j = n - 2; j >= 1; j--)
        U[i][j] = P[i][j] * U[i][j + 1] + Q[i][j];
    }
  }
}
