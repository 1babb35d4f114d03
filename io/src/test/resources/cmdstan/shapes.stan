parameters {
  real mu;
  vector[2] v;
  matrix[2, 3] m;
}
model {
  mu ~ std_normal();
  for (i in 1:2) {
    v[i] ~ normal(100 * i, 0.01);
    for (j in 1:3) m[i, j] ~ normal(10 * i + j, 0.01);
  }
}
