"""The window of `live`."""

from __future__ import annotations

import os
from collections.abc import Iterator
from typing import Self

import cv2

from sudokulens.puzzle.errors import InputError
from sudokulens.vision.arrays import Pixels

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")  # It would go to standard output.
import pygame

_SHARE_OF_DESKTOP = 0.85


class Window:
    def __init__(self) -> None:
        try:
            pygame.display.init()
            is_unseen = pygame.display.get_driver() in ("offscreen", "dummy")
        except pygame.error:
            is_unseen = True
        if is_unseen:
            pygame.display.quit()
            raise InputError("There is no display for a window. For a file, use video IN -o OUT.")
        self._shown: Pixels | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        pygame.display.quit()

    def set_title(self, title: str) -> None:
        pygame.display.set_caption(title)

    def show(self, pixels: Pixels) -> None:
        """Show an RGB frame as large as fits, in its own proportions."""
        surface = pygame.display.get_surface()
        if surface is None:
            width, height = pygame.display.get_desktop_sizes()[0]
            room = _SHARE_OF_DESKTOP * width, _SHARE_OF_DESKTOP * height
            size = min(pixels.shape[1::-1], _fitted(pixels, room))
            surface = pygame.display.set_mode(size, pygame.RESIZABLE)
        self._shown, size = pixels, _fitted(pixels, surface.get_size())
        picture = pygame.image.frombuffer(cv2.resize(pixels, size).data, size, "RGB")
        surface.fill("black")
        surface.blit(picture, picture.get_rect(center=surface.get_rect().center))
        pygame.display.flip()

    def keys(self) -> Iterator[str]:
        """Yield the keys pressed since the last call. Closing the window counts as Escape."""
        for event in pygame.event.get():
            if event.type == pygame.QUIT:
                yield "escape"
            elif event.type == pygame.KEYDOWN:
                yield (
                    event.unicode.strip().lower()
                    if event.unicode.isalnum()
                    else (pygame.key.name(event.key))
                )
            elif event.type == pygame.WINDOWEXPOSED and self._shown is not None:
                self.show(self._shown)


def _fitted(pixels: Pixels, room: tuple[float, float]) -> tuple[int, int]:
    height, width = pixels.shape[:2]
    zoom = min(room[0] / width, room[1] / height)
    return max(1, round(zoom * width)), max(1, round(zoom * height))
