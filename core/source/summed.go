package source

import (
	"hash/crc32"
	"io"
)

// A Summed writer counts and checksums what it passes on.
type Summed struct {
	io.Writer
	Size int64
	CRC  uint32
}

func (s *Summed) Write(data []byte) (int, error) {
	s.Size, s.CRC = s.Size+int64(len(data)), crc32.Update(s.CRC, crc32.IEEETable, data)
	return s.Writer.Write(data)
}

// Join passes on a file whose checksum is known, so that the writer may take it without reading it.
func (s *Summed) Join(file File, crc uint32) error {
	// A CRC is a polynomial's remainder, and each further byte multiplies the earlier ones by x⁸.
	const xToThe8 = 1 << 23
	for left, factor := file.Size, uint32(xToThe8); left > 0; left, factor = left>>1, multiply(factor, factor) {
		if left&1 == 1 {
			s.CRC = multiply(s.CRC, factor)
		}
	}
	s.Size, s.CRC = s.Size+file.Size, s.CRC^crc
	_, err := io.Copy(s.Writer, file.Reader())
	return err
}

// multiply works modulo the CRC's polynomial. The highest bit is the constant term.
func multiply(a, b uint32) (product uint32) {
	for ; a != 0; a, b = a<<1, b>>1^crc32.IEEE&-(b&1) {
		product ^= b & -(a >> 31)
	}
	return product
}
