#include <math.h>

// Accelerates n bodies, at P with velocities V, towards m masses at Q.
void kernel(int n, int m, double dt, double P[restrict 3][n],
            double V[restrict 3][n], double Q[restrict 3][m],
            double mass[restrict m]) {
  for (int i = 0; i < n; i++) {
    double ax = 0.0;
    double ay = 0.0;
    double az = 0.0;
    for (int j = 0; j < m; j++) {
      double dx = Q[0][j] - P[0][i];
      double dy = Q[1][j] - P[1][i];
      double dz = Q[2][j] - P[2][i];
      double square = dx * dx + dy * dy + dz * dz + 0.01;
      double pull = mass[j] / (square * sqrt(square));
      ax += pull * dx;
      ay += pull * dy;
      az += pull * dz;
    }
    V[0][i] += dt * ax;
    V[1][i] += dt * ay;
    V[2][i] += dt * az;
  }
}
