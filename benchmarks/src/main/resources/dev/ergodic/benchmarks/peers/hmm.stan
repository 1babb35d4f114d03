data {
  int N;
  row_vector[N] y;
}
parameters {
  simplex[2] theta1;
  simplex[2] theta2;
  positive_ordered[2] mu;
}
model {
  mu ~ normal([3, 10]', 1);
  target += hmm_marginal(-0.5 * square([y - mu[1], y - mu[2]]), [theta1', theta2'], [0.5, 0.5]');
}
