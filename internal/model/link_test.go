package model

import (
	"reflect"
	"testing"
)

func TestOnlyAnEmptyMessageIsAHeartbeat(t *testing.T) {
	for _, message := range []interface{ IsHeartbeat() bool }{new(AgentMessage), new(ControllerMessage)} {
		if !message.IsHeartbeat() {
			t.Errorf("an empty %T is none", message)
		}
		for about, field := range reflect.ValueOf(message).Elem().Fields() {
			switch field.Kind() {
			case reflect.Bool:
				field.SetBool(true)
			case reflect.Slice:
				field.Set(reflect.MakeSlice(field.Type(), 1, 1))
			case reflect.Pointer:
				field.Set(reflect.New(field.Type().Elem()))
			default:
				field.Set(reflect.ValueOf(Mark{Revision: 1}))
			}
			if message.IsHeartbeat() {
				t.Errorf("a %T with %s is one", message, about.Name)
			}
			field.SetZero()
		}
	}
}
