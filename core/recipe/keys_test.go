package recipe

import (
	"encoding/json"
	"testing"

	"hiveprep/core/notice"
)

func TestAStepSurvivesARoundTrip(t *testing.T) {
	for text, fault := range map[string]string{
		`{"op":"filter","id":"f","column":"a","test":"=","value":"1","choice":"off"}`:               "",
		`{"op":"mask","column":"a","method":"md5","choices":[{"op":"mask","id":"m","column":"a"}]}`: "",
		`{"op":"group","columns":["a"],"totals":[{"function":"sum","column":"b","as":"c"}]}`:        "",
		`{"op":"rekey","column":"a","columns":["b"],"n":3}`:                                         "columns, n",
		`{"op":"dedupe","column":"a","method":"first"}`:                                             "column",
		`{"op":"derive","column":"a","as":"b","part":"year","test":"null","value":"1"}`:             "part, value",
		`{"op":"from-a-later-release","id":"x","column":"a","novelty":{"deep":[1]},"choice":"off"}`: "",
	} {
		var step Step
		if err := json.Unmarshal([]byte(text), &step); err != nil {
			t.Fatal(text, err)
		}
		step = Clone(step)
		if got := string(Key(step)); got != text {
			t.Errorf("%s became %s", text, got)
		}
		got := ""
		if err := step.CheckKeys(); err != nil {
			got = notice.From(err, "").Args["key"]
		}
		if got != fault {
			t.Errorf("%s: the stray keys are %q, not %q", text, got, fault)
		}
	}
}

func TestAKeyThatNoStepHasIsRefused(t *testing.T) {
	for _, text := range []string{
		`{"op":"rekey","colum":"a"}`,
		`{"op":"rekey","column":3}`,
		`{"op":"group","totals":[{"function":"sum","az":"c"}]}`,
		`{"op":"rekey","choices":[{"op":"rekey","colum":"a"}]}`,
	} {
		if json.Unmarshal([]byte(text), new(Step)) == nil {
			t.Errorf("%s was read", text)
		}
	}
}
