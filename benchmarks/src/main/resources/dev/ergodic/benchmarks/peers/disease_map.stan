data {
  int areas;
  int borders;
  array[borders] int left;
  array[borders] int right;
  vector[areas] expected;
  vector[areas] poverty;
  array[areas] int cases;
}
transformed data {
  vector[areas] log_expected = log(expected);
  matrix[areas, 1] X = to_matrix(poverty);
}
parameters {
  real alpha;
  real beta;
  real<lower=0> sigma;
  real<lower=0, upper=1> rho;
  vector[areas] own;
  sum_to_zero_vector[areas] shared;
}
model {
  alpha ~ std_normal();
  beta ~ std_normal();
  sigma ~ std_normal();
  rho ~ beta(2, 2);
  own ~ std_normal();
  target += -0.5 * dot_self(shared[left] - shared[right]);
  cases ~ poisson_log_glm(X, log_expected + alpha + (sigma * sqrt(1 - rho)) * own + (sigma * sqrt(rho)) * shared, [beta]');
}
