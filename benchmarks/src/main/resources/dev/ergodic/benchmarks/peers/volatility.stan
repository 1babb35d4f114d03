data {
  int N;
  vector[N] y;
}
transformed data {
  vector[N] squares = square(y);
}
parameters {
  real level;
  real<lower=0, upper=1> persistence;
  real<lower=0> sigma;
  real first;
  vector[N - 1] z;
}
model {
  vector[N] h = append_row(first * sigma / sqrt(1 - square(persistence)), sigma * z);
  for (t in 2:N) {
    h[t] += persistence * h[t - 1];
  }
  level ~ normal(0, 2);
  persistence ~ beta(10, 2);
  sigma ~ std_normal();
  first ~ std_normal();
  z ~ std_normal();
  target += -0.5 * (N * level + sum(h) + exp(-level) * dot_product(squares, exp(-h)));
}
