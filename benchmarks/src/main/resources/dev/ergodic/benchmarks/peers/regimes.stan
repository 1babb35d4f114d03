data {
  int N;
  row_vector[N] count;
}
transformed data {
  matrix[2, N] statistics = [count, rep_row_vector(-1, N)];
}
parameters {
  positive_ordered[3] rate;
  simplex[3] from_low;
  simplex[3] from_middle;
  simplex[3] from_high;
}
model {
  rate ~ lognormal(2, 1);
  from_low ~ dirichlet([4, 1, 1]');
  from_middle ~ dirichlet([1, 4, 1]');
  from_high ~ dirichlet([1, 1, 4]');
  // The Poisson log probabilities, less their constants, as one product.
  target += hmm_marginal(append_col(log(rate), rate) * statistics, [from_low', from_middle', from_high'],
                         rep_vector(1.0 / 3, 3));
}
