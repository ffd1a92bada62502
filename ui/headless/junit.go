package headless

import "encoding/xml"

type junitSuite struct {
	Name     string      `xml:"name,attr"`
	Tests    int         `xml:"tests,attr"`
	Failures int         `xml:"failures,attr"`
	Seconds  float64     `xml:"time,attr"`
	Cases    []junitCase `xml:"testcase"`
}

type junitCase struct {
	Class   string        `xml:"classname,attr"`
	Name    string        `xml:"name,attr"`
	Seconds float64       `xml:"time,attr"`
	Failure *junitFailure `xml:"failure"`
}

type junitFailure struct {
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

// JUnit returns s as the XML report that CI systems read.
func (s Smoke) JUnit() ([]byte, error) {
	suite := junitSuite{Name: "flipfire smoke", Tests: len(s.Checks)}
	for _, check := range s.Checks {
		test := junitCase{Class: "flipfire.smoke", Name: check.Name, Seconds: check.Seconds}
		if !check.OK {
			test.Failure = &junitFailure{check.Error, check.Error}
			suite.Failures++
		}
		suite.Cases, suite.Seconds = append(suite.Cases, test), max(suite.Seconds, check.Seconds)
	}
	report, err := xml.MarshalIndent(struct {
		XMLName xml.Name   `xml:"testsuites"`
		Suite   junitSuite `xml:"testsuite"`
	}{Suite: suite}, "", "  ")
	return []byte(xml.Header + string(report) + "\n"), err
}
