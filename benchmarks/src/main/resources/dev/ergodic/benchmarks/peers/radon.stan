data {
  int N;
  int J;
  array[N] int county_idx;
  vector[N] floor_measure;
  vector[N] log_radon;
}
parameters {
  real<lower=0> sigma_y;
  real<lower=0> sigma_alpha;
  real<lower=0> sigma_beta;
  real mu_alpha;
  real mu_beta;
  vector[J] z_alpha;
  vector[J] z_beta;
}
model {
  vector[J] level = mu_alpha + sigma_alpha * z_alpha;
  vector[J] slope = mu_beta + sigma_beta * z_beta;
  sigma_y ~ std_normal();
  sigma_alpha ~ std_normal();
  sigma_beta ~ std_normal();
  mu_alpha ~ normal(0, 10);
  mu_beta ~ normal(0, 10);
  z_alpha ~ std_normal();
  z_beta ~ std_normal();
  log_radon ~ normal(level[county_idx] + floor_measure .* slope[county_idx], sigma_y);
}
generated quantities {
  vector[J] alpha = mu_alpha + sigma_alpha * z_alpha;
  vector[J] beta = mu_beta + sigma_beta * z_beta;
}
