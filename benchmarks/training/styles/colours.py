"""Random colours, and sums on them."""

import colorsys

from lamplighter.frontends.scene.theme import BLACK, WHITE


def brightness(colour):
    return 0.3 * colour[0] + 0.59 * colour[1] + 0.11 * colour[2]


def from_hls(hue, lightness, saturation):
    return tuple(round(255 * part) for part in colorsys.hls_to_rgb(hue % 1, lightness, saturation))


def between(rng, darkest, brightest, saturation=1.0):
    """A colour of any hue, which is often grey."""
    strength = rng.uniform(0, saturation) * (rng.random() < 0.7)
    return from_hls(rng.random(), rng.uniform(darkest, brightest), strength)


def red(rng, darkest=0.35, brightest=0.8):
    return from_hls(rng.uniform(-0.03, 0.03), rng.uniform(darkest, brightest), rng.uniform(0.6, 1))


def green(rng, darkest=0.2, brightest=0.8):
    return from_hls(rng.uniform(0.25, 0.48), rng.uniform(darkest, brightest), rng.uniform(0.4, 1))


def against(rng, grounds, least, first=None):
    """A colour that stands out from these by this much brightness, or as near as can be."""
    tried = []
    for colour in (first, *[None] * 12, BLACK, WHITE):
        colour = colour or between(rng, 0, 1)
        gap = min(abs(brightness(colour) - brightness(ground)) for ground in grounds)
        if gap >= least:
            return colour
        tried.append((gap, colour))
    return max(tried)[1]
