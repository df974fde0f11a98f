#include <math.h>

// C = the correlation of the m columns of X, which are normalized in place.
void kernel(int n, int m, double X[restrict n][m], double C[restrict m][m],
            double mean[restrict m], double deviation[restrict m]) {
  double count = n;
  for (int j = 0; j < m; j++) {
    mean[j] = 0.0;
    for (int i = 0; i < n; i++)
      mean[j] += X[i][j];
    mean[j] /= count;
  }
  for (int j = 0; j < m; j++) {
    deviation[j] = 0.0;
    for (int i = 0; i < n; i++)
      deviation[j] += (X[i][j] - mean[j]) * (X[i][j] - mean[j]);
    deviation[j] = sqrt(deviation[j] / count);
    deviation[j] = deviation[j] <= 0.1 ? 1.0 : deviation[j];
  }
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++) {
      X[i][j] -= mean[j];
      X[i][j] /= sqrt(count) * deviation[j];
    }
  for (int i = 0; i < m - 1; i++) {
    C[i][i] = 1.0;
    for (int j = i + 1; j < m; j++) {
      C[i][j] = 0.0;
      for (int k = 0; k < n; k++)
        C[i][j] += X[k][i] * X[k][j];
      C[j][i] = C[i][j];
    }
  }
  C[m - 1][m - 1] = 1.0;
}
