package recipe

import "strings"

// A Valued operation has texts that a person typed, and that may be values of the columns which it reads.
// Where such a column is hidden, they are masked or withheld in all that is written.
type Valued interface {
	Values() []*string
	Sealing() *Seal
}

// A Seal says what has become of an operation's values. A Valued operation embeds one.
type Seal struct {
	Masked string   `json:"masked,omitempty"` // they are as this mask leaves them, or Withheld
	Typed  []string `json:"typed,omitempty"`  // as they were typed; never saved
}

// Withheld, as a seal's Masked, says that the texts were values of a hidden column, and are left out.
const Withheld = "withheld"

// Sealing returns the seal itself.
func (s *Seal) Sealing() *Seal { return s }

// MaskedBy is the method of the mask that the values went through, if any.
func (s *Seal) MaskedBy() string {
	method, _, _ := strings.Cut(s.Masked, ":")
	return method
}

// IsWithheld reports whether the values are left out.
func (s *Seal) IsWithheld() bool { return s.Masked == Withheld }

// SealOf is an operation's seal, or an empty one of no effect.
func SealOf(op Operation) *Seal {
	if valued, hasValues := op.(Valued); hasValues {
		return valued.Sealing()
	}
	return new(Seal)
}

// ValuesOf lists an operation's values.
func ValuesOf(op Operation) []*string {
	if valued, hasValues := op.(Valued); hasValues {
		return valued.Values()
	}
	return nil
}

// Reveal puts the typed values back.
func Reveal(op Operation) {
	seal, values := SealOf(op), ValuesOf(op)
	if seal.Typed == nil || len(seal.Typed) != len(values) {
		return
	}
	for i, value := range values {
		*value = seal.Typed[i]
	}
	seal.Masked = ""
}

// KeepTyped notes the values as typed ones, before they are masked.
func KeepTyped(op Operation) {
	if seal := SealOf(op); seal.Typed == nil && seal.Masked == "" {
		for _, value := range ValuesOf(op) {
			seal.Typed = append(seal.Typed, *value)
		}
	}
}

// Withhold leaves the values out.
func Withhold(op Operation) {
	KeepTyped(op)
	for _, value := range ValuesOf(op) {
		*value = ""
	}
	SealOf(op).Masked = Withheld
}

// Tests lists those that a Condition can have.
var Tests = []string{"=", "!=", "<", "<=", ">", ">=", "contains", "starts-with", "null", "not-null"}

// A Condition is a test of its operation's column.
type Condition struct {
	Test   string `json:"test,omitempty"`
	Value  string `json:"value,omitempty"`
	AsText bool   `json:"asText,omitempty"` // text is compared byte by byte, even where it reads as numbers or dates
	Seal
}

// Values lists the one value.
func (c *Condition) Values() []*string { return []*string{&c.Value} }

// TakesValue reports whether the test compares with a value.
func (c *Condition) TakesValue() bool { return c.Test != "" && !strings.HasSuffix(c.Test, "null") }

// IsEquality reports whether the test is = or !=.
func (c *Condition) IsEquality() bool { return c.Test == "=" || c.Test == "!=" }

// IsOrdering reports whether the test is one of less or greater.
func (c *Condition) IsOrdering() bool { return strings.ContainsAny(c.Test, "<>") }

func (c *Condition) condition() *Condition { return c }

func (c *Condition) idleKeys() []string {
	if c.Value != "" && !c.TakesValue() {
		return []string{"value"}
	}
	return nil
}

// ConditionOf is an operation's condition, or an empty one of no effect.
func ConditionOf(op Operation) *Condition {
	if tester, tests := op.(interface{ condition() *Condition }); tests {
		return tester.condition()
	}
	return new(Condition)
}
