data {
  int N;
  int K;
}
transformed data {
  matrix[N, K] x;
  array[N] int y;
  for (n in 1:N) {
    for (k in 1:K) {
      x[n, k] = uniform_rng(-1, 1);
    }
    y[n] = bernoulli_logit_rng(sum(x[n]) / 4);
  }
}
parameters {
  real alpha;
  vector[K] beta;
}
model {
  alpha ~ normal(0, 2);
  beta ~ normal(0, 2);
  profile("glm") {
    y ~ bernoulli_logit_glm(x, alpha, beta);
  }
}
