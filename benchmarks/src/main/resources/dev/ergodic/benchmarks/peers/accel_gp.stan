functions {
  // The square root of the kernel's spectral density, given minus a quarter of the squared frequencies.
  vector spectrum(data vector decay, real s, real l) {
    return (s * sqrt(sqrt(2 * pi()) * l)) * exp(square(l) * decay);
  }
}
data {
  int N;
  vector[N] Y;
  int NBgp_1;
  matrix[N, NBgp_1] Xgp_1;
  matrix[NBgp_1, 1] slambda_1;
  int NBgp_sigma_1;
  matrix[N, NBgp_sigma_1] Xgp_sigma_1;
  matrix[NBgp_sigma_1, 1] slambda_sigma_1;
}
transformed data {
  vector[NBgp_1] decay = -0.25 * square(slambda_1[ : , 1]);
  vector[NBgp_sigma_1] decay_sigma = -0.25 * square(slambda_sigma_1[ : , 1]);
}
parameters {
  real Intercept;
  real<lower=0> sdgp_1;
  real<lower=0> lscale_1;
  vector[NBgp_1] zgp_1;
  real Intercept_sigma;
  real<lower=0> sdgp_sigma_1;
  real<lower=0> lscale_sigma_1;
  vector[NBgp_sigma_1] zgp_sigma_1;
}
model {
  vector[N] noise = exp(Intercept_sigma
                        + Xgp_sigma_1 * (spectrum(decay_sigma, sdgp_sigma_1, lscale_sigma_1) .* zgp_sigma_1));
  Intercept ~ student_t(3, -13, 36);
  Intercept_sigma ~ student_t(3, 0, 10);
  sdgp_1 ~ student_t(3, 0, 36);
  sdgp_sigma_1 ~ student_t(3, 0, 36);
  lscale_1 ~ inv_gamma(1.124909, 0.0177);
  lscale_sigma_1 ~ inv_gamma(1.124909, 0.0177);
  zgp_1 ~ std_normal();
  zgp_sigma_1 ~ std_normal();
  Y ~ normal_id_glm(Xgp_1, Intercept, spectrum(decay, sdgp_1, lscale_1) .* zgp_1, noise);
}
