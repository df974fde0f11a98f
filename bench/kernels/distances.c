#include <math.h>

// D[i][j] = the Euclidean distance from row i of X to row j of Y.
void kernel(int n, int m, int d, float D[restrict n][m], float X[restrict n][d],
            float Y[restrict m][d]) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++) {
      float sum = 0.0F;
      for (int k = 0; k < d; k++) {
        float gap = X[i][k] - Y[j][k];
        sum += gap * gap;
      }
      D[i][j] = sqrtf(sum);
    }
}
