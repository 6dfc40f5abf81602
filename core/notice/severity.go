package notice

// A Severity says how far a fault reaches, where that is not as usual. A fault about a
// file usually leaves that file out, and any other stops the job.
type Severity int

// The severities.
const (
	Usual         Severity = iota
	Fatal                  // going on without the file would give part of the data for the whole
	Harmless               // the file that is left out has no data of its own
	OfOneAnalysis          // the other analyses still run
)

var severities = map[string]Severity{}

func (s Severity) of(id string) string {
	severities[id] = s
	return id
}

// Severity is that of the notice's id.
func (n *Notice) Severity() Severity { return severities[n.ID] }

// The ids that have a special severity.
var (
	AmbiguousDateFile   = Fatal.of("ambiguous-date-file")
	AmbiguousNumberFile = Fatal.of("ambiguous-number-file")
	BadLogFormat        = Fatal.of("bad-log-format")
	BadRecipe           = Fatal.of("bad-recipe")
	FileChanged         = Fatal.of("file-changed")
	HeaderChanged       = Fatal.of("header-changed")
	LogFormatTouching   = Fatal.of("log-format-touching")
	NoDecoder           = Fatal.of("no-decoder")
	ScratchLimit        = Fatal.of("scratch-limit")
	SpellingsDiffer     = Fatal.of("spellings-differ")
	StorageFull         = Fatal.of("storage-full")
	UnknownEncoding     = Fatal.of("unknown-encoding")
	Unreadable          = Fatal.of("unreadable")

	EarlierKit     = Harmless.of("earlier-kit")
	EarlierNotKept = Harmless.of("earlier-not-kept")
	EmptyFile      = Harmless.of("empty-file")
	OlderCopy      = Harmless.of("older-copy")
	SameFile       = Harmless.of("same-file")
	SystemFile     = Harmless.of("system-file")

	ArrayKey         = OfOneAnalysis.of("array-key")
	BadName          = OfOneAnalysis.of("bad-name")
	BadSetting       = OfOneAnalysis.of("bad-setting")
	BadValue         = OfOneAnalysis.of("bad-value")
	CircularAnalysis = OfOneAnalysis.of("circular-analysis")
	CollectLimit     = OfOneAnalysis.of("collect-limit")
	ComparesText     = OfOneAnalysis.of("compares-text")
	IntegerOverflow  = OfOneAnalysis.of("integer-overflow")
	JoinLimit        = OfOneAnalysis.of("join-limit")
	KeyIsLastFour    = OfOneAnalysis.of("key-is-last-four")
	KeyMasks         = OfOneAnalysis.of("key-masks")
	KeyTypes         = OfOneAnalysis.of("key-types")
	MissingSetting   = OfOneAnalysis.of("missing-setting")
	MissingTable     = OfOneAnalysis.of("missing-table")
	OtherMask        = OfOneAnalysis.of("other-mask")
	RepeatedName     = OfOneAnalysis.of("repeated-name")
	StrayKey         = OfOneAnalysis.of("stray-key")
	SumOverflow      = OfOneAnalysis.of("sum-overflow")
	TestsMasked      = OfOneAnalysis.of("tests-masked")
	TooLarge         = OfOneAnalysis.of("too-large")
	UnknownColumn    = OfOneAnalysis.of("unknown-column")
	UnknownStep      = OfOneAnalysis.of("unknown-step")
	ValueWithheld    = OfOneAnalysis.of("value-withheld")
	WrongType        = OfOneAnalysis.of("wrong-type")
)
