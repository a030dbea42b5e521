// The entry point of report.html, which reads the data that it carries.
import { carriedSource } from "./carried/source";
import { start } from "./shell/frame";
import { downloadCard } from "./steering/download";
import { addSteering } from "./steering/view";

addSteering(downloadCard);
start(carriedSource());
