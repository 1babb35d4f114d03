data {
  int N;
  int teams;
  array[N] int home;
  array[N] int away;
  array[N] int home_goals;
  array[N] int away_goals;
}
parameters {
  real base;
  real advantage;
  real<lower=0> sd_attack;
  real<lower=0> sd_defence;
  vector[teams] z_attack;
  vector[teams] z_defence;
}
model {
  vector[teams] attack = base + sd_attack * z_attack;
  vector[teams] home_attack = attack + advantage;
  vector[teams] defence = sd_defence * z_defence;
  base ~ std_normal();
  advantage ~ normal(0, 0.5);
  sd_attack ~ normal(0, 0.5);
  sd_defence ~ normal(0, 0.5);
  z_attack ~ std_normal();
  z_defence ~ std_normal();
  home_goals ~ poisson_log(home_attack[home] - defence[away]);
  away_goals ~ poisson_log(attack[away] - defence[home]);
}
