function [rmse, r2] = scores(t, y)
rmse = sqrt(mean((t - y).^2));
r2 = 1 - sum((t - y).^2)/sum((t - mean(t)).^2);
