function e = fitness(w, net, x, t)
e = mse(t - sim(decode(w, net), x));
