data {
  int N;
  int items;
  int traits;
  array[items] int trait;
  matrix[N, items] scores;
}
transformed data {
  // The likelihood needs only the means and the scatter about them.
  vector[items] centre = (rep_row_vector(1.0 / N, N) * scores)';
  matrix[items, items] scatter_factor = cholesky_decompose(crossprod(scores - rep_matrix(centre', N)));
}
parameters {
  vector[items] mu;
  vector<lower=0>[items] loading;
  vector<lower=0>[items] noise;
  cholesky_factor_corr[traits] L;
}
model {
  matrix[items, items] C = cholesky_decompose(add_diag(tcrossprod(diag_pre_multiply(loading, L[trait])), square(noise)));
  mu ~ normal(0, 10);
  loading ~ normal(0, 2);
  noise ~ normal(0, 2);
  L ~ lkj_corr_cholesky(2);
  target += -N * sum(log(diagonal(C)))
            - 0.5 * dot_self(to_vector(mdivide_left_tri_low(C, append_col(scatter_factor, sqrt(N) * (centre - mu)))));
}
