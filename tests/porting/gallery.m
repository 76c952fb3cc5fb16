% Every kind of chart, in the forms that coursework uses.
x = linspace(0, 2*pi, 20); [X, Y] = meshgrid(-2:0.25:2); Z = X.*exp(-X.^2 - Y.^2);
figure('Name', 'Lines', 'NumberTitle', 'off', 'Position', [0 0 1200 900]);
subplot(3, 4, 1); h = plot(x, sin(x), 'ro-', x, cos(x), 'b--', 'LineWidth', 2);
set(h(1), 'Color', [0 0.5 0]); legend('sin', 'cos', 'Location', 'SouthWest'); grid on
title({'Two lines'; '\alpha = 5$'}); xlabel('x', 'FontSize', 8); ylabel('y'); axis([0 7 -2 2])
subplot(3, 4, 2); plot(x, x); semilogy(x, exp(x)); hold on; yline(10, 'r--'); text(1, 100, 'note')
subplot(3, 4, 3); stem(1:5, 'r*'); hold on; stem([2 1 2], 'filled'); legend({'a', 'b'}, 2)
subplot(3, 4, 4); bar([1 2; 3 4; 2 1]); set(gca, 'XTickLabel', {'a', 'b', 'c'}); legend('p', 'q')
subplot(3, 4, 5); scatter(x, sin(x), 20, x, 'filled'); hold on; scatter(x, cos(x), 'r'); colorbar
subplot(3, 4, 6); hist([1 2 2 3 3 3 4], 4); xlim([0 5]); box off
subplot(3, 4, 7); stairs(1:4); hold on; errorbar(1:3, [2 3 1], [.5 .2 .1]); line([1 4], [1 1], 'Color', 'k')
subplot(3, 4, 8); pie([1 2 3]);
subplot(3, 4, 9); fill([0 1 1], [0 0 1], 'g'); hold on; fplot(@(t) t^2, [0 1]); axis equal
subplot(3, 4, 10); plotpv([0 0 1 1; 0 1 0 1], [0 0 0 1]); plotpc([1 1], -1.5);
subplot(3, 4, [11 12]); histogram(sin(x), 5); set(gca, 'YTick', [0 5], 'XDir', 'reverse')
figure('Position', [0 0 1200 600]);
subplot(241); surf(X, Y, Z); shading interp; zlabel('z'); view(30, 20)
subplot(242); mesh(Z); hold on; plot3(5, 5, 1, 'r*', 'MarkerSize', 10)
subplot(243); hold on; plot(x, x); plot3(cos(x), sin(x), x, 'g', x, x, x, 'k:'); scatter3(1, 2, 3)
subplot(244); [C, h] = contour(X, Y, Z, 5); clabel(C, h); hold on; quiver(X, Y, -Y, X)
subplot(245); imagesc(Z); axis image
subplot(246); image([1 2; 3 2]*20);
subplot(247); imshow(eye(5))
subplot(248); pcolor(X, Y, Z); sgtitle('Surfaces')
figure; subplot(221); area(x, sin(x)); rectangle('Position', [1 0 2 1], 'EdgeColor', 'r')
subplot(222); gscatter(x, sin(x), x > 3, 'rb', 'o+'); subplot(223); surfc(peaks(9)); caxis([-2 2])
subplot(224); surf(X, Y, Z, X); alpha(0.5); line([0 1], [0 1], [0 1]); figure; plotyy(x, x, x, exp(x));
figure('Position', [0 0 1200 600]); ax = subplot(241); barh([1 3 2]); ax.XLim = [0 5]; ax.Title.String = 'barh';
subplot(242); polar(x, x, 'r'); subplot(243); spy(eye(4)); subplot(244); stem3([1 2], [1 2], [1 2])
subplot(245); ezplot('x^2 + y^2 = 4'); hold(gca, 'on'); fplot('sin(x)'); xtickangle(45)
subplot(246); contour3(Z); subplot(247); errorbar([1 2], [.1 .3]); yline(1, 'r--', 'one');
subplot(248); yyaxis left; plot(x); yyaxis right; plot(-x.^2, 'r');
view(newff([0 1], [3 1]))
