package recipe

// Off is the Choice that turns a step off.
const Off = "off"

// A Step is one cleaning step, or one operation of an analysis, with what all of those have.
// Copies of a Step share its Op.
type Step struct {
	Op      Operation
	ID      string
	Lent    string // the table that this mask was taken from, for being like it; never saved
	Choice  string // empty, Off, or the id of one of Choices
	Choices []Step

	stray settings // the keys of its file that Op has no field for
}

// StepsOf makes a step of each operation.
func StepsOf(ops ...Operation) []Step {
	steps := make([]Step, len(ops))
	for i, op := range ops {
		steps[i].Op = op
	}
	return steps
}

// Name is that of the step's operation, or nothing if it has none.
func (s Step) Name() string {
	if s.Op == nil {
		return ""
	}
	return s.Op.Name()
}

// Chosen is the alternative that the step's switch names, or else the step itself, also when that is off.
func (s *Step) Chosen() *Step {
	if chosen := find(s.Choices, func(c Step) bool { return c.ID == s.Choice }); chosen != nil && s.Choice != "" {
		return chosen
	}
	return s
}

// Active is the step as its switch leaves it. A step that is off has no Op.
func (s Step) Active() Step {
	if s.Choice == Off {
		return Step{}
	}
	return *s.Chosen()
}

// IsTableStep reports whether the step compares rows with each other.
func (s Step) IsTableStep() bool { return Has[TableOperation](s.Op) }

// DropsRows reports whether the step filters rows, rather than changing them.
func (s Step) DropsRows() bool { return Has[Dropper](s.Op) }

// IsMask reports whether the step is written as a mask, whatever its switch.
func (s Step) IsMask() bool { return Has[*Mask](s.Op) }

// MaskMethod is the method of a mask as its switch leaves it, or nothing for any other step.
func (s Step) MaskMethod() string {
	if mask, isMask := s.Active().Op.(*Mask); isMask {
		return mask.Method
	}
	return ""
}
