"""An adaptive filter removes engine noise from a voice.

The filter hears only the engine, and tries to predict the microphone. It can predict the noise in
it but not the voice, so its error is the voice.
"""

import matplotlib.pyplot as plt
import numpy as np

from nntoolbox import *

time = colon(0, 0.001, 1.5)
voice = 0.5 * np.sin(2 * np.pi * 7 * time) * np.sin(2 * np.pi * time)
engine = randn(size(time))[0]
cabin = [0.8, -0.5, 0.3]  # How the noise echoes on its way to the microphone.
microphone = voice + np.convolve(engine, cabin)[: len(time)]

net = newlin(minmax(engine), 1, [0, 1, 2], 0.005)
net.biasConnect = 0
[net, Y, E] = adapt(net, con2seq(engine), con2seq(microphone))
restored = cell2mat(E)[0]

print("The cabin:", cabin, " The filter:", net.IW[1, 1][0].round(2))
print(f"Noise in the last half second: {mse((microphone - voice)[-500:]):.3f} before,", end=" ")
print(f"{mse((restored - voice)[-500:]):.4f} after")

figure, (top, bottom) = plt.subplots(2, figsize=(8, 4.6), sharex=True, layout="constrained")
plot(time, microphone, "r", ax=top, linewidth=0.5)
top.set(title="The microphone", ylabel="signal")
plot(time, restored, "b", ax=bottom, linewidth=0.5, label="the filter's error")
plot(time, voice, "k", ax=bottom, label="the voice")
bottom.set(title="What is left as the filter adapts", xlabel="time, s", ylabel="signal")
bottom.legend(ncols=2)
figure.savefig("noise_canceller.png")
