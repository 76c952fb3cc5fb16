function y = factorial_of(n)
if n <= 1
  y = 1;
  return
end
y = n*factorial_of(n - 1);
end
