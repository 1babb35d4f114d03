data {
  int N;
  int compounds;
  array[N] int compound;
  vector[N] dose;
  vector[N] response;
}
transformed data {
  vector[N] log_dose = log(dose);
}
parameters {
  real baseline;
  real mu_top;
  real<lower=0> sd_top;
  real mu_ec50;
  real<lower=0> sd_ec50;
  real mu_hill;
  real<lower=0> sd_hill;
  real<lower=0> sigma;
  vector[compounds] top;
  vector<lower=0>[compounds] ec50;
  vector[compounds] z_hill;
}
model {
  vector[compounds] hill = exp(mu_hill + sd_hill * z_hill);
  vector[compounds] log_ec50 = log(ec50);
  baseline ~ normal(0, 20);
  mu_top ~ normal(100, 50);
  sd_top ~ normal(0, 30);
  mu_ec50 ~ normal(0, 3);
  sd_ec50 ~ normal(0, 2);
  mu_hill ~ normal(0, 0.5);
  sd_hill ~ normal(0, 0.5);
  sigma ~ normal(0, 10);
  top ~ normal(mu_top, sd_top);
  ec50 ~ lognormal(mu_ec50, sd_ec50);
  z_hill ~ std_normal();
  response ~ student_t(4, baseline + top[compound] .* inv_logit(hill[compound] .* (log_dose - log_ec50[compound])), sigma);
}
