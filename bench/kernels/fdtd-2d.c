// Steps of Maxwell's equations on a staggered grid, driven from its first row.
void kernel(int steps, int nx, int ny, double Ex[restrict nx][ny],
            double Ey[restrict nx][ny], double Hz[restrict nx][ny],
            double source[restrict steps]) {
  for (int t = 0; t < steps; t++) {
    for (int j = 0; j < ny; j++)
      Ey[0][j] = source[t];
    for (int i = 1; i < nx; i++)
      for (int j = 0; j < ny; j++)
        Ey[i][j] -= 0.5 * (Hz[i][j] - Hz[i - 1][j]);
    for (int i = 0; i < nx; i++)
      for (int j = 1; j < ny; j++)
        Ex[i][j] -= 0.5 * (Hz[i][j] - Hz[i][j - 1]);
    for (int i = 0; i < nx - 1; i++)
      for (int j = 0; j < ny - 1; j++)
        Hz[i][j] -= 0.7 * (Ex[i][j + 1] - Ex[i][j] + Ey[i + 1][j] - Ey[i][j]);
  }
}
