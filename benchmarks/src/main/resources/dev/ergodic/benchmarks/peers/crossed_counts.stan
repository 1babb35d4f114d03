data {
  int N;
  int K;
  int sites;
  int observers;
  matrix[N, K] X;
  vector[N] hours;
  array[N] int site;
  array[N] int observer;
  array[N] int count;
}
transformed data {
  vector[N] log_hours = log(hours);
}
parameters {
  real alpha;
  vector[K] beta;
  real<lower=0> sd_site;
  real<lower=0> sd_observer;
  real<lower=0> shape;
  vector[sites] z_site;
  vector[observers] z_observer;
}
model {
  vector[sites] by_site = alpha + sd_site * z_site;
  vector[observers] by_observer = sd_observer * z_observer;
  alpha ~ normal(0, 5);
  beta ~ std_normal();
  sd_site ~ std_normal();
  sd_observer ~ std_normal();
  shape ~ gamma(2, 0.2);
  z_site ~ std_normal();
  z_observer ~ std_normal();
  count ~ neg_binomial_2_log_glm(X, log_hours + by_site[site] + by_observer[observer], beta, shape);
}
