"""Tell the amplitude of a wave, which no single value shows. It takes a memory."""

import matplotlib.pyplot as plt
import numpy as np

from nntoolbox import *


def wave(amplitudes):
    amplitude = np.repeat(amplitudes, 25)
    return con2seq(amplitude * np.sin(colon(1, len(amplitude)))), con2seq(amplitude)


P, T = wave([1, 2, 1.5, 1, 2, 1.25, 1.75, 1, 2, 1])
P_new, T_new = wave([1.6, 1.1, 1.9, 1.3])
layers = [8, 1], ["tansig", "purelin"], "trainbr"
nets = {
    "newff: no memory": newff(minmax(P), *layers),
    "newfftd: the last two values": newfftd(minmax(P), [0, 1], *layers),
    "newelm: its own last state": newelm(minmax(P), *layers),
}
elman = nets["newelm: its own last state"]
elman.derivFcn = "defaultderiv"  # The exact gradient through time.
elman.LW[1, 1] *= 0.2  # At their first size, the feedback weights make the state chaotic.

figure, axes = plt.subplots(3, figsize=(8, 5.4), sharex=True, sharey=True, layout="constrained")
for (name, net), ax in zip(nets.items(), axes, strict=True):
    net.trainParam.show = np.nan
    Y = sim(train(net, P, T), P_new)
    print(f"{name:>30}: median error {np.median(abs(cell2mat(T_new) - cell2mat(Y))):.3f}")
    plot(T_new, "k:", Y, "b", ax=ax)
    ax.set(title=name, xlabel="time step", ylabel="amplitude", ylim=(0.8, 2.2))
    ax.label_outer()
figure.legend(["true", "network"], loc="outside lower center", ncols=2)
figure.savefig("recurrent.png")
