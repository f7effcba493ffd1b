package render

import "testing"

func TestColumnsLineUpAcrossARowThatEndsEarly(t *testing.T) {
	got := columns([][]string{{"ID", "SIZE", "NAME"}, {"a", "5.8 KiB", ""}, {"b", "", "web"}})
	want := "ID  SIZE     NAME\n" + "a   5.8 KiB\n" + "b   -        web\n"
	if got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}
