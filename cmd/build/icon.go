package main

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math"
)

// drawIcon is the three bars of icon.svg on a full square, which systems cut to their own shape.
func drawIcon() []byte {
	const size, unit = 512, 512.0 / 32
	icon := image.NewRGBA(image.Rect(0, 0, size, size))
	for y := range size {
		for x := range size {
			white := 0.0
			for i, length := range []float64{12, 8.5, 5} {
				along := max(10*unit, min(float64(x), (10+length)*unit))
				white = max(white, min(1, 1.5*unit-math.Hypot(float64(x)-along, float64(y)-float64(11+5*i)*unit)))
			}
			blend := func(amber float64) uint8 { return uint8(amber + (255-amber)*white) }
			icon.SetRGBA(x, y, color.RGBA{blend(0xd9), blend(0x77), blend(0x0b), 255})
		}
	}
	var file bytes.Buffer
	_ = png.Encode(&file, icon) // a buffer takes everything
	return file.Bytes()
}
