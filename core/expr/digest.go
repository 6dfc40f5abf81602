package expr

import (
	"bytes"
	"crypto/md5"
	"crypto/sha256"
	"crypto/sha512"
	"encoding/base64"
	"hash"
	"math"
	"math/big"
	"strings"

	"hiveprep/core/table"
)

func digests() []function {
	return []function{
		{"md5", "md5('a') → 0cc175b9c0f1b6a831c399e269772661", ofBytes("string", "→ string", func(c *call) {
			sum := md5.Sum(c.binary(0))
			c.putBinary(sum[:])
		})},
		{"sha2", "substr(sha2('a', 256), 1, 8) → ca978112", ofBytes("text", "whole → string", sha2)},
		{"hash", "hash('ab') → 3105", typed("_...? → int", hashArguments)},
		{"base64", "base64(CAST('hive' AS binary)) → aGl2ZQ==", simple("binary → string", func(c *call) {
			c.putAppended(base64.StdEncoding.AppendEncode(c.buf(), c.binary(0)))
		})},
		{"unbase64", "CAST(unbase64('aGl2ZQ==') AS string) → hive", simple("string → binary", unbase64)},
	}
}

// ofBytes binds a function whose first argument is binary, or else as a parameter says.
//
//go:noinline
func ofBytes(parameter, rest string, f func(c *call)) binder {
	return either(table.Binary, simple("binary "+rest, f), simple(parameter+" "+rest, f))
}

func sha2(c *call) {
	var h hash.Hash
	switch c.int(1) {
	case 224:
		h = sha256.New224()
	case 0, 256:
		h = sha256.New()
	case 384:
		h = sha512.New384()
	case 512:
		h = sha512.New()
	default:
		return
	}
	h.Write(c.binary(0))
	c.putBinary(h.Sum(nil))
}

// unbase64 passes over what is no digit, takes the digits for URLs too, and stops at the first padding.
func unbase64(c *call) {
	text, _, _ := bytes.Cut(c.text(0), []byte("="))
	var raw []byte
	gathered, count := 0, 0
	for _, b := range text {
		digit := strings.IndexByte("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/-_", b)
		if digit < 0 {
			continue
		}
		if digit > 63 {
			digit -= 2
		}
		gathered, count = gathered<<6|digit, count+6
		if count >= 8 {
			count -= 8
			raw = append(raw, byte(gathered>>count))
		}
	}
	c.putBinary(raw)
}

func hashArguments(c *call) *table.Vector {
	out := c.numbers()
	clear(out.Ints)
	for _, arg := range c.args {
		hashes := hashRows(arg.Vector)
		for i, h := range out.Ints {
			out.Ints[i] = int64(31*int32(h) + hashes[i&arg.mask])
		}
	}
	return out
}

func hashRows(v *table.Vector) []int32 {
	hashes := make([]int32, v.Len())
	if !v.Type.IsNested() {
		for row := range hashes {
			if !v.IsNull(row) {
				hashes[row] = hashValue(v, row)
			}
		}
		return hashes
	}
	children, starts := v.Children(nil)
	members := make([][]int32, len(children))
	for i, child := range children {
		members[i] = hashRows(child)
	}
	for row := range hashes {
		for i := starts[row]; i < starts[row+1]; i++ {
			if v.Type.Kind == table.Map {
				hashes[row] += members[0][i] ^ members[1][i]
				continue
			}
			for _, member := range members {
				hashes[row] = 31*hashes[row] + member[i]
			}
		}
	}
	return hashes
}

// hashValue is the hash code of the Java object that Hive holds a value in.
func hashValue(v *table.Vector, row int) int32 {
	fold := func(x uint64) int32 { return int32(x>>32 ^ x) }
	switch v.Type.Kind {
	case table.String:
		return hashBytes(0, v.Text(row))
	case table.Char, table.Varchar:
		return hashBytes(1, v.Text(row))
	case table.Binary:
		return hashBytes(1, decodeBinary(v.Text(row)))
	case table.Decimal:
		return hashDecimal(v.Big(row), v.Type.Scale)
	case table.BigInt:
		return fold(uint64(v.Int(row)))
	case table.Timestamp:
		seconds := table.FloorDiv(v.Int(row), table.Second)
		return fold(uint64(seconds<<30 | (v.Int(row)-seconds*table.Second)*1000))
	case table.Float:
		return int32(math.Float32bits(float32(table.ToFloat(v.Int(row)))))
	case table.Double:
		if f := table.ToFloat(v.Int(row)); !math.IsNaN(f) {
			return fold(math.Float64bits(f))
		}
		return 0x7ff80000
	}
	return int32(v.Int(row))
}

func hashBytes(h int32, raw []byte) int32 {
	for _, b := range raw {
		h = 31*h + int32(int8(b))
	}
	return h
}

// hashDecimal is that of a BigDecimal without its trailing zeros.
func hashDecimal(digits *big.Int, scale int) int32 {
	digits, scale = trimZeros(digits, scale)
	h, raw := int32(0), digits.FillBytes(make([]byte, 32))
	for ; len(raw) > 0; raw = raw[4:] {
		h = 31*h + int32(raw[0])<<24 + int32(raw[1])<<16 + int32(raw[2])<<8 + int32(raw[3])
	}
	return 31*h*int32(digits.Sign()) + int32(scale)
}
