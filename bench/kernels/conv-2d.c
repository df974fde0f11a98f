// Filters an image of nc channels into one of nf, with windows of r by r.
void kernel(int nf, int nc, int h, int w, int r, float Out[restrict nf][h][w],
            float In[restrict nc][h + r][w + r],
            float W[restrict nf][nc][r][r]) {
  for (int f = 0; f < nf; f++)
    for (int y = 0; y < h; y++)
      for (int x = 0; x < w; x++) {
        float sum = 0.0F;
        for (int c = 0; c < nc; c++)
          for (int p = 0; p < r; p++)
            for (int q = 0; q < r; q++)
              sum += In[c][y + p][x + q] * W[f][c][p][q];
        Out[f][y][x] = sum;
      }
}
