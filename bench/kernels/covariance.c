// C = the sample covariance of the m columns of X, which are centred in place.
void kernel(int n, int m, double X[restrict n][m], double C[restrict m][m],
            double mean[restrict m]) {
  double count = n;
  for (int j = 0; j < m; j++) {
    mean[j] = 0.0;
    for (int i = 0; i < n; i++)
      mean[j] += X[i][j];
    mean[j] /= count;
  }
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++)
      X[i][j] -= mean[j];
  for (int i = 0; i < m; i++)
    for (int j = i; j < m; j++) {
      C[i][j] = 0.0;
      for (int k = 0; k < n; k++)
        C[i][j] += X[k][i] * X[k][j];
      C[i][j] /= count - 1.0;
      C[j][i] = C[i][j];
    }
}
