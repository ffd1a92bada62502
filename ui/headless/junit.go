package headless

import "encoding/xml"

type junitReport struct {
	XMLName xml.Name   `xml:"testsuites"`
	Suite   junitSuite `xml:"testsuite"`
}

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
			test.Failure = &junitFailure{Message: check.Error, Text: check.Error}
			suite.Failures++
		}
		suite.Cases = append(suite.Cases, test)
		suite.Seconds = max(suite.Seconds, check.Seconds) // the checks run at the same time
	}
	report, err := xml.MarshalIndent(junitReport{Suite: suite}, "", "  ")
	return []byte(xml.Header + string(report) + "\n"), err
}
