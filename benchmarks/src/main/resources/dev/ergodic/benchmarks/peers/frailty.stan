data {
  int N;
  int clinics;
  int K;
  matrix[N, K] X;
  array[N] int clinic;
  vector[N] censored;
  vector[N] time;
}
transformed data {
  vector[N] log_time = log(time);
  vector[N] died = 1 - censored;
  real deaths = sum(died);
}
parameters {
  real<lower=0> shape;
  real base;
  real<lower=0> sigma;
  vector[K] beta;
  vector[clinics] z;
}
model {
  vector[clinics] effect = base + sigma * z;
  vector[N] log_cumulative_hazard = shape * (log_time - X * beta - effect[clinic]);
  shape ~ gamma(2, 1);
  base ~ normal(0, 2);
  sigma ~ std_normal();
  beta ~ std_normal();
  z ~ std_normal();
  target += deaths * log(shape) + dot_product(died, log_cumulative_hazard) - sum(exp(log_cumulative_hazard));
}
