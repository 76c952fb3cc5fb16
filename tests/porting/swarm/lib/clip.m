function x = clip(x, limit)
x = max(min(x, limit), -limit);
