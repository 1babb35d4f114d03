data {
  int N;
  array[N] int switched;
  vector[N] dist;
  vector[N] arsenic;
  vector[N] educ;
}
transformed data {
  vector[N] d = (dist - mean(dist)) / 100;
  vector[N] a = arsenic - mean(arsenic);
  vector[N] e = (educ - mean(educ)) / 4;
  matrix[N, 6] x = [d', a', e', (d .* a)', (d .* e)', (a .* e)']';
}
parameters {
  real alpha;
  vector[6] beta;
}
model {
  switched ~ bernoulli_logit_glm(x, alpha, beta);
}
