function report(name, history)
disp([name ' fell from ' num2str(history(1)) ' to ' num2str(history(end))])
